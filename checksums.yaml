# Written by `rake checksums`. `rake checksums:verify` builds this commit's gem again, and compares.
---
version: 0.1.0
commit: 8ed06f19b683c49e0c4e2fce233a1329a3ab83c1
sha256: f0a4c71d6d9272c4fa7156b2c6457117fae9fd1670bc2c5fd4b4c7c99f04c29b
sha512: 9b2f656bfba9383ae6fc8f4f2f97dca99ce64671a78c0eebabe0bd74f5e1362ebd05c15e99ba362fe781b0f5001b90e09eaeb9f731d68f32920a4657d35e95eb
built_with: RubyGems 3.3.15, zlib 1.2.13

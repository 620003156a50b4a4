# Written by `rake checksums`. `rake checksums:verify` builds this commit's gem again, and compares.
---
version: 0.1.0
commit: 66a8c9e1b1f62564da602e2ad0925eb264e7b4bd
sha256: '09f820bf39204cfbb182fd9d16815b54663db9111edc0e84f7aff4f3a9852eb0'
sha512: 31d67616cc43c05978e6a4a32220fb2c9d874af522a6e1bdcd058e06edaa92ca14f55307de6330a92892d33cec778f0729e4f1997d52a08bb4a8d989e52d641a
built_with: RubyGems 3.3.15, zlib 1.2.13

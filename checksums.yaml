# Written by `rake checksums`. `rake checksums:verify` builds this commit's gem again, and compares.
---
version: 0.1.0
commit: 17c36535637164b5dadb7098edf62add397fffb7
sha256: 6d9be18ffa6b43b6f710f451cd3e5ca64753c0ebe087da06a6cb4b62595914af
sha512: f07367e3032d7e327b278dc28318ce40051b54d759b480b021d75adb7cb3f25c8ec998f8d4fd0eab0910a67d47155f13dfb9e879816a36f31334d7a134861f8d
built_with: RubyGems 3.3.15, zlib 1.2.13

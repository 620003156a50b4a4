# Written by `rake checksums`. `rake checksums:verify` builds this commit's gem again, and compares.
---
version: 0.1.0
commit: ae54ffde0be28c28beb3283b2c050aacb7ca1318
sha256: 2c5c1bfb3e3ea31e5d0a70717338ea36b22cd30bd8fa778b624f0635efb5d8ea
sha512: f863da3df6bedf890303a394c811c601978c2b3a07d2f6e1fbc36794bb1d3b7e893582c6fffddbd2616641694c72aa9d37acdc888be48520b33ac13824ab0b18
built_with: RubyGems 3.3.15, zlib 1.2.13

# Written by `rake checksums`. `rake checksums:verify` builds this commit's gem again, and compares.
---
version: 0.2.0
commit: 6bf254dd561a4079835163482db3eb7aef3c66f9
sha256: b84328e0c22901aadd031426333ff64c5742922ab7729a49ece1df332ff2b6d2
sha512: 93632ec60515f14a0437602c56d2e18b4c71c8f9cab3e0489d6e01fa0ccae6127cd9781e09612461a778f6c1f9dcb9a07815e1374c7ab471c22d5c80fd4af747
built_with: RubyGems 3.3.15, zlib 1.2.13

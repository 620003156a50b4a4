# Written by `rake checksums`. `rake checksums:verify` builds this commit's gem again, and compares.
---
version: 0.1.0
commit: d0b14171df0e5a418a4dbf39c09427fe62780105
sha256: 2e55d4008efbcceeb1cf570786911f5166ca05cd086411fb2fdd297912d7cb83
sha512: e7ea849aeb8c3ddeb2973d00aa1919bc84e8fc4285fd42f571c4e077724cc0129cd8a8a425412bcff145dbd496ab047a29941d96ccf78b9e6fb86b9f638bdbf2
built_with: RubyGems 3.3.15, zlib 1.2.13

# Written by `rake checksums`. `rake checksums:verify` builds this commit's gem again, and compares.
---
version: 0.1.0
commit: 2fc324ca84bf758807031661bb9d1eef15850008
sha256: 48901d9ac2357da57564645931c347e58bbe25dea59e648d96bcb0bd347cdf6e
sha512: 1fff88502bbb221ebb8728b3c75da8c3cd4948c764668011a75ea2e555f4e33a45e39a4cb887ded50f6782925c3d646840b7a99a4bb26f406a243f1cb77b4487
built_with: RubyGems 3.3.15, zlib 1.2.13

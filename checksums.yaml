# Written by `rake checksums`. `rake checksums:verify` builds this commit's gem again, and compares.
---
version: 0.1.0
commit: f545d7dc36ff4a220dbfee0147be2502ee0dea11
sha256: 7d8d6acda6ddfd2f3b49f56ca1d1d445e6fafc4824d146fbc1cada357b88dcc5
sha512: 82d311d217e04a43137239fb5a1b7849f5431e509aeea3fc012f2eebfe24d00f5ec9b47bace3e2382eef39abc51f7717190aa327317c3d128131c8a5088695c0
built_with: RubyGems 3.3.15, zlib 1.2.13

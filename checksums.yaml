# Written by `rake checksums`. `rake checksums:verify` builds this commit's gem again, and compares.
---
version: 0.1.0
commit: 5c74971d7c35938f7218afb8c8eb46595e9aae5d
sha256: 219a6a2a8b93aeec454f32d3b50bad0107eef6d08af01f4a65b5ada03faf029c
sha512: 3d88052d1082d0c7ecb691ecedad22069e08e551c63035033bc5a6f1557ba3846aa067f46eefef95d7b9fbcf612ef18ee97ca6017fe9c6c3e6662d5818c955b4
built_with: RubyGems 3.3.15, zlib 1.2.13

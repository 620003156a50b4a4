# Written by `rake checksums`. `rake checksums:verify` builds this commit's gem again, and compares.
---
version: 0.2.0
commit: 2c9c0bf86b4cc524fcd8d03b05f534670ddb1fa8
sha256: a82aac628cf04b2e3a3eb4aa7b3242b88cb699f8e2aad0cad24c9b74fce67659
sha512: 60ac29262063f07f7e7ce0987a54f8161900d09d52bebd7b7f7af3f8d246e78bfe6b40b2799f3a3a906b81112799e863ad7a80597f15b09c3e5edb297ee03f53
built_with: RubyGems 3.3.15, zlib 1.2.13

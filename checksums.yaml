# Written by `rake checksums`. `rake checksums:verify` builds this commit's gem again, and compares.
---
version: 0.2.0
commit: b490985c3c252c17be6f899ded8dc1bf2faa4a5f
sha256: ad64ee7125b6542d30d97df58fafb1abf79ef51fcbd8b1d4fade918b7a6c20d1
sha512: 53c48bd8cd3645c8d54577d8d81571aebf8c4f80f35a3f5f29e91f0d2a08d29c89aa5dc18b5c5b8195ed584cb90dd3e464f4d0c7737c35fad073eb8d12d5351c
built_with: RubyGems 3.3.15, zlib 1.2.13

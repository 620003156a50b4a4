# Written by `rake checksums`. `rake checksums:verify` builds this commit's gem again, and compares.
---
version: 0.2.0
commit: 750de56bdebd9f0a99885c821b3e734df36521a5
sha256: 4eee7d180c5f8277fb8b5b5d2a504c2babaaecff32575620424d53e494909132
sha512: 4edf687c68ddef0fc877d02e23889895eeaded0b45e4b8013a82dec54433d5773fea23d4767ed49217dfa7e167b4c361795bd121883d2fdaaf4415efc02ddfa8
built_with: RubyGems 3.3.15, zlib 1.2.13

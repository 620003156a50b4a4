# Written by `rake checksums`. `rake checksums:verify` builds this commit's gem again, and compares.
---
version: 0.1.0
commit: 9d4485bef4a53621c2b6eb7c9228230e3c97aa43
sha256: d2e2d6d827a0a11bcc2d0f71e8713ceebc1b30171bf2e85a76b4e0e67ab2db67
sha512: 9c9d6df1ed0b57f1370e51bc1782afe64bbd4a6515817f9f862d11c9ceda999a7c0da736c812a4d6cbbc96fda91a37c9f09a018950dfdf12510d98af9ceb8be6
built_with: RubyGems 3.3.15, zlib 1.2.13

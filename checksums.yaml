# Written by `rake checksums`. `rake checksums:verify` builds this commit's gem again, and compares.
---
version: 0.2.0
commit: 8181c33c49bdbbcf44701b6c445499a10edd1098
sha256: 05e3f6ece12faea2d349fb337b9e968b52d12e9461b9894013980b5704d96fe1
sha512: c78fd44d1b58c2fbd198d14f6f9f45d32b5e8946dcfee4f406054deef3da110b07f284d4403863ad56cedc5718c8ce44b92cd0e17cda59e4f8da1c5e86a4c60b
built_with: RubyGems 3.3.15, zlib 1.2.13

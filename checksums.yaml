# Written by `rake checksums`. `rake checksums:verify` builds this commit's gem again, and compares.
---
version: 0.1.0
commit: 531e874430b25bdf0a900a017b12aaab926313df
sha256: 9b2f83658da53e71a5e3865218e17babf7802d5f38ce00231ac6f44f202bf725
sha512: '083f5a8f29ceee571af9b86b58008b3e16d76a1b55d9360dff94009d4069202bca85950973319b8e5fce8de93c88fce659d26aa9996526f74cca3143b3ff37d1'
built_with: RubyGems 3.3.15, zlib 1.2.13

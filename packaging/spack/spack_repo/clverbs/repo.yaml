repo:
  namespace: clverbs
  api: v2.2

# Commits of Keras that plainly fix several faults, for benchmarks.history (model-labelled).
aa39874b43: a merge of many commits
ea70d1f096: a merge of many commits
42631ec265: a merge of many commits
d36087ce99: changes how 13 functions apply a mask
5bf4ac7a66: rewrites MultiHeadAttention for flash attention
3b8aba12b3: rewrites GroupQueryAttention for flash attention

"""The default method: lexical, semantic and structural signals, fused by a small learned ranker."""

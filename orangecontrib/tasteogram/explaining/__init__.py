"""Putting results into words: worked examples, what-ifs, sentences and pseudonyms."""

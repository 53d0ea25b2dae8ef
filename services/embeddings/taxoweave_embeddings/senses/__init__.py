"""A taxonomy and a word model together: vectors that keep a word's meanings apart."""

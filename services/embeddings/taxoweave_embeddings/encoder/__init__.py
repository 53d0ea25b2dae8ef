"""The sentence encoder: a pretrained multilingual transformer that turns any text into a vector."""

"""Texts and ids of the kinds that break writers."""

from hypothesis import strategies as st

AWKWARD = [
    *("nan", "NA", "null", "0110", "1.10", "-5", "=1+1", "@home", "'=x", "+", "a|b", "a\\|b\\"),
    *('chef "de rang"', "C++", "C#", ".NET", "a;b,c", "<é> & Ωμέγα", "Пекарь", "100%", "#1"),
]
texts = st.sampled_from(AWKWARD) | st.text("abcXY é|\\,;\"'=<>#%:/", min_size=1, max_size=8).map(
    lambda text: " ".join(text.split()) or "x"
)
ids = texts | st.sampled_from(
    ["http://a.example/x#1", "https://b.example/y/", "http://c.example/a b", "GO:0001", "urn:x:1"]
)

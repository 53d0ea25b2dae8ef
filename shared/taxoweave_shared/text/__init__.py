"""Words, sentences, stems and labels, treated the same way wherever they are read."""

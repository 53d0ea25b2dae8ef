"""The lab: training, rating and using word vectors."""

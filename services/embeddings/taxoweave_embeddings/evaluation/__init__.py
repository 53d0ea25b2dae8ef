"""vec2best: word vectors rated on the public benchmarks, and ranked by one figure, PCE."""

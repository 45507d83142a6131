"""The balance simulator.

Playing is in `plan`, `playing` and `pools`; counting in `figures`, `summary` and `intervals`;
printing in `wording`, `exports`, `page` and `charts`. `simulation` joins the first two.
"""

"""The balance simulator, and the same report from people's games.

Games come from `plan`, `playing` and `pools`, or from `saved`; `games` and `holdings` say what
is kept of each. Counting is in `figures`, `summary`, `victories`, `owners` and `intervals`, and
printing in `wording`, `rankings`, `exports`, `page` and `charts`. `simulation` joins the first two.
"""

"""Pictures and widgets for the lessons. The maths is in `w2v_core`, and none of it is here."""

from w2v_core.classroom.drawing.grids import bars, grid, table
from w2v_core.classroom.drawing.markup import note, side_by_side, stack, tag
from w2v_core.classroom.drawing.network_diagram import show_dot_products
from w2v_core.classroom.drawing.small_corpus_groups import GROUPS, NOUNS
from w2v_core.classroom.drawing.stills import (
    scatter_chart,
    show_analogy,
    show_losses,
    show_map,
    show_neighbours,
    show_network,
    show_plot,
    show_source,
    show_spread,
)
from w2v_core.classroom.drawing.tree_diagram import show_tree
from w2v_core.classroom.exercises.checking import check
from w2v_core.classroom.exercises.parts import yours_if_correct, yours_if_it_runs
from w2v_core.classroom.extras import needs
from w2v_core.classroom.widgets.controls import entry, menu, slider, stepped
from w2v_core.classroom.widgets.first_steps import lookup_explorer, loss_explorer, window_explorer
from w2v_core.classroom.widgets.microscope.widget import Microscope
from w2v_core.classroom.widgets.noise import noise_explorer, pull_push_explorer, subsample_explorer
from w2v_core.classroom.widgets.panel import Panel, explorer
from w2v_core.classroom.widgets.playground.widget import Playground
from w2v_core.classroom.widgets.primer import product_explorer, routes_explorer, slope_explorer
from w2v_core.classroom.widgets.toy_examples import hand_weights
from w2v_core.classroom.widgets.tree_path import path_explorer
from w2v_core.classroom.widgets.vector_explorer import VectorExplorer, compare_neighbours
from w2v_core.classroom.widgets.workbench.widget import Workbench

__all__ = [
    "GROUPS",
    "NOUNS",
    "Microscope",
    "Panel",
    "Playground",
    "VectorExplorer",
    "Workbench",
    "bars",
    "check",
    "compare_neighbours",
    "entry",
    "explorer",
    "grid",
    "hand_weights",
    "lookup_explorer",
    "loss_explorer",
    "menu",
    "needs",
    "noise_explorer",
    "note",
    "path_explorer",
    "product_explorer",
    "pull_push_explorer",
    "routes_explorer",
    "scatter_chart",
    "show_analogy",
    "show_dot_products",
    "show_losses",
    "show_map",
    "show_neighbours",
    "show_network",
    "show_plot",
    "show_source",
    "show_spread",
    "show_tree",
    "side_by_side",
    "slider",
    "slope_explorer",
    "stack",
    "stepped",
    "subsample_explorer",
    "table",
    "tag",
    "window_explorer",
    "yours_if_correct",
    "yours_if_it_runs",
]

#include "linklens/tui/pane.h"

const char *const PANE_HELP[PANE_COUNT] = {
    [PANE_LINKS] =
        "Two nodes can correlate without being linked, through the nodes between them. The list "
        "holds the pairs that are direct or that the threshold keeps.\n\n"
        "partial\tthe correlation with all other nodes held fixed: the weight\n"
        "corr.\tthe plain correlation or other measure, to be thresholded\n"
        "● found\tdirect, and kept\n"
        "▲ indirect\tkept, though there is no direct link\n"
        "○ missed\tdirect, but below the threshold\n"
        "? unresolved\tkept, not significant, but too uncertain to call indirect\n"
        "p, 95%\tthe partial value's uncorrected p and its interval, for data\n"
        "stable\tthe share of bootstrap resamples that keep the link\n"
        "bar\tthe correlation; its thick part is the partial value\n"
        "weight\tthe selected link within the range where the model stays valid\n",
    [PANE_HISTOGRAM] =
        "How strongly pairs correlate: direct pairs upwards, and all others downwards. The "
        "threshold keeps everything to its right.\n\n"
        "If the two heaps overlap, no threshold recovers the network: wherever it stands, it "
        "misses "
        "weak direct links or lets in strong indirect ones.\n\n"
        "← →\tmove the threshold, as dragging it does\n",
    [PANE_ORDERS] =
        "With the weights in a matrix R, the covariance is (I − R)⁻¹ = I + R + R² + … Order k adds "
        "what travels along walks of k links, so order 1 is the direct link and every later order "
        "is indirect.\n\n"
        "term\twhat that order adds to the selected pair's correlation; shaded if negative\n"
        "sum\tthe orders so far; the last is the whole correlation\n"
        ", .\tend the series early; every pane then uses that sum, scaled to a unit diagonal\n"
        "distance\tlinks on the shortest direct path: the first order that reaches the pair\n"
        "paths\tthe share of each route that visits no node twice; these always add up\n"
        "given\twhat is left of the correlation when that one node is held fixed\n"
        "diverges\tat a radius of 1 or more, as in most real data, the terms grow without end; "
        "read the paths instead\n",
    [PANE_SMALL_WORLD] =
        "A small world is far more clustered than a random graph, with paths nearly as short. "
        "Indirect links close triangles, so thresholded correlations can pass for one when the "
        "network is not.\n\n"
        "false\tlinks that are not direct\n"
        "C\tmean local clustering; a node with fewer than two links counts as 0\n"
        "L\tmean shortest path over connected pairs\n"
        "γ, λ, σ\tgamma and lambda are C and L over their means in the null graphs, and sigma is "
        "their ratio; ± is the nulls' spread\n"
        "small world\tC over 3 standard deviations above the nulls, and λ at most 1.5\n"
        "clustered\tsuch a C with longer paths, as in a lattice\n"
        "random\tC and L within 4 standard deviations of the nulls\n"
        "fragmented\tthe largest component holds under 90% of the nodes\n",
    [PANE_NETWORK] =
        "The direct network beside the one that the threshold makes, with each node in the same "
        "place in both. A large network shows the surroundings of the selected pair.\n\n"
        "↑ ↓\tselect the pair before or after in the list\n"
        "← →\tkeep the first node, and go round its neighbours\n"
        "click\ttwo nodes in turn to select their pair\n",
    [PANE_MATRIX] =
        "Every pair at once: correlations above the diagonal, and partial correlations below it. "
        "What shows above but not below is indirect.\n\n"
        "arrows\tmove the cursor to any pair, linked or not; + then makes a link\n",
    [PANE_SWEEP] =
        "What each threshold would give: the wrongly classed pairs, and the small-world indices γ "
        "and λ. A finding that holds at one threshold only is a finding about that threshold.\n\n"
        "← →\tmove the threshold, as dragging it does\n",
    [PANE_ENSEMBLE] =
        "Is it luck? The network is drawn again with successive seeds, and γ and λ of each "
        "thresholded network are counted beside those of the true ones. A loaded network keeps its "
        "links and gets fresh weights.\n\n"
        "← →\tmove the threshold, and draw them all again\n",
    [PANE_DATA] =
        "What was read, what was assumed on the way, and the method in words. With observations it "
        "plots the selected pair's traces and spectra. S lists the settings that override each "
        "assumption.\n\n"
        "↑ ↓\tscroll the text\n"
        "← →\tmove the frequency band of coherence or phase, as dragging it does\n",
};

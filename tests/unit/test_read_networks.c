#include "support/datasets.h"

#define GRAPHML(keys, body) \
    "<graphml>" keys "<graph edgedefault=\"undirected\">" body "</graph></graphml>"

/* The first node is linked to the second by 0.5, and the second to the third by 1. */
static void check_path(const char *text, const ReadOptions *options, const char *names,
                       const char *note)
{
    Dataset dataset = read_text(text, options);
    assert_int_equal(dataset.kind, KIND_NETWORK);
    assert_names(&dataset, names);
    assert_int_equal(dataset.network.count, 2);
    assert_near(network_weight(&dataset.network, 0, 1), 0.5, 0);
    assert_near(network_weight(&dataset.network, 1, 2), 1, 0);
    assert_noted(&dataset, note);
    dataset_free(&dataset);
}

TEST(edge_lists_come_in_many_forms)
{
    static const char *const CASES[][2] = {
        {"a b 0.5\nb c\n", "a|b|c"},
        {"10 2 1\n2 1 0.5\n", "1|2|10"},
        {"0.0e+00 1.0e+00 5.0e-01\n1.0e+00 2.0e+00 1.0e+00\n", "0|1|2"},
        {"a b {'colour': 'dark, red', 'weight': np.float64(0.5)}\nb c {}\n", "a|b|c"},
        {"Id,Target,Type,Source,Weight\n0,b,Undirected,a,0.5\n1,c,Undirected,b,1\n", "a|b|c"},
        {"\"from\" \"to\" \"w\"\n\"1\" \"a\" \"b\" 0.5\n\"2\" \"b\" \"c\" 1\n", "a|b|c"},
        {"0,1,2\na,b,0.5\nb,c,1\n", "a|b|c"},
        {"person;friend;closeness\n#a;NA;0,5\nNA;c;1\nTotal;;1,5\n", "#a|NA|c"},
        {"source,target,weight\na,b,0.5\nb,c,1\nd,,\n", "a|b|c|d"},
        {"#script\n# GMT Mon\n# \na 1\nb {'weight': 0.5}\nb 1\nc {}\nc 0\nd 0\n", "a|b|c|d"},
        {"%%MatrixMarket matrix coordinate real symmetric\n%\n4 4 2\n2 1 0.5\n3 2 1\n", "1|2|3|4"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        check_path(CASES[i][0], DEFAULTS, CASES[i][1], "");
}

TEST(loops_go_and_repeats_merge)
{
    const char *text = "a b 0.25\nb a 0.75\nb b 3\nb c 1\na c 0\n";
    check_path(text, DEFAULTS, "a|b|c", "dropped 1 loop");
    check_path(text, DEFAULTS, "a|b|c", "merged 1 repeated link");
    refuse_text(text, OPTIONS([READ_DIRECTED] = "on"), "cycle");
}

TEST(directions_are_kept_on_request)
{
    static const char *const CASES[] = {"2 1 0.5\n2 3 1\n", "*Vertices 3\n*Arcs\n2 1 0.5\n2 3\n",
                                        "0 0 0\n0.5 0 1\n0 0 0\n"};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        check_path(CASES[i], OPTIONS([READ_AS] = "network"), "1|2|3", "");
        Dataset dataset = read_text(CASES[i], OPTIONS([READ_DIRECTED] = "on"));
        assert_true(dataset.network.directed);
        assert_near(network_weight(&dataset.network, 1, 0), 0.5, 0);
        assert_near(network_weight(&dataset.network, 0, 1), 0, 0);
        dataset_free(&dataset);
    }
}

TEST(graph_files_give_labels_else_ids)
{
    check_path(
        "graph [ directed 1 node [ id 4 label \"Zo&#235; &amp; co\" ] node [ id 7 ] node [ id 9 ]\n"
        "node [ id 1 ] edge [ source 4 target 7 value 0.5 ] edge [ source 9 target 7 ] ]",
        DEFAULTS, "Zoë & co|7|9|1", "directions");
    check_path("A remark\r*vertices 3\r1 a 0.0 0.0 ellipse club \"Mr. Hi\"\r2 \"b c\"\r*edges\r1 2 "
               "0.5 kind x\r2 3\r*Partition p\r*Vertices 3\r1\r1\r2\r",
               DEFAULTS, "a|b c|3", "first network");
    check_path(GRAPHML("<key id=\"d0\" for=\"edge\" attr.name=\"weight\" attr.type=\"long\"/>"
                       "<key id=\"d1\" for=\"edge\" attr.name=\"weight\" attr.type=\"double\"/>",
                       "<node id=\"a\"/><node id=\"b\"/><node id=\"c\"/>"
                       "<edge source=\"a\" target=\"b\"><data key=\"d1\">0.5</data></edge>"
                       "<edge source=\"b\" target=\"c\"><data key=\"d0\">1</data></edge>"),
               DEFAULTS, "a|b|c", "");
}

TEST(graph_files_are_read_as_other_programs_write_them)
{
    check_path("graph [ node [ id 0 label \"a\" ] node [ id 1 label \"b\" ] node [ id 2 label 7 ]\n"
               "edge [ source 0 target 1 weight 5.E-01 ] edge [ source 1 target 2 weight NAN ] ]",
               DEFAULTS, "a|b|7", "without a weight");
    check_path("graph [ Creator Gephi node [ id a Modularity Class 1 ] node [ id \"b b\" ]\n"
               "node [ id 12345678901 graphics [ label \"x\" ] ]\n"
               "edge [ id e0 source a target \"b b\" value 0.5 ]\n"
               "edge [ source \"b b\" target 12345678901 value 1.0 ] ]",
               DEFAULTS, "a|b b|12345678901", "");
    check_path(GRAPHML("<key id=\"k\" for=\"node\" attr.name=\"Degree\" attr.type=\"integer\"/>"
                       "<key id=\"w\" for=\"edge\" attr.name=\"weight\" attr.type=\"double\"/>",
                       "<node id=\"a\"/><node id=\"b\"/><node id=\"c\"/>"
                       "<edge source=\"a\" target=\"b\"><data key=\"w\">0.5</data></edge>"
                       "<edge source=\"b\" target=\"c\"/>"),
               DEFAULTS, "a|b|c", "");
    check_path("*Vertices 3\n*Edges\n1 2 0.5\n*Edgeslist\n2 3 -3\n", DEFAULTS, "1|2|3", "merged 1");
}

TEST(names_that_look_alike_are_noted)
{
    check_path("soil rain 0.5\nrain Soil. 1\n", DEFAULTS, "soil|rain|Soil.", "full stop: Soil.");
}

TEST(doubtful_tables_are_asked_about)
{
    const char *ratings = "3 4 2\n3 4 5\n5 5 1\n2 2 4\n3 4 4\n2 2 1\n";
    assert_int_equal(refuse_text(ratings, DEFAULTS, "--as network or --as observations"),
                     FAILURE_AMBIGUOUS);
    Dataset dataset = read_input((Input){"ratings.edges", ratings, strlen(ratings)}, DEFAULTS);
    assert_int_equal(dataset.network.count, 1);
    dataset_free(&dataset);
    assert_int_equal(refuse_text("who,whom\na,b\nb,c\nc,a\nc,d\n", DEFAULTS, "--header on"),
                     FAILURE_AMBIGUOUS);
}

TEST(faults_are_named)
{
    refuse_text("from,to,weight\na,b,1\nb,c,heavy\nc,d,2\n", DEFAULTS,
                "line 3, column 3: the weight \"heavy\"");
    refuse_text("from,to,weight\na,b,1\nb,,2\nc,d,2\n", DEFAULTS,
                "line 3, column 2: this link lacks");
    refuse_text("New York Boston {}\nBoston San Jose {}\n", DEFAULTS, "names hold spaces");
    refuse_text("*Vertices 2\n*Edges\n1 3\n", DEFAULTS,
                "line 3, column 2: \"3\" is not a node from 1 to 2");
    refuse_text("*Vertices 2\n*Edges\n1 2 0,5\n", DEFAULTS, "line 3, column 3: the weight \"0,5\"");
    refuse_text("graph [ node [ id 1 ] node [ id 2 graphics [ ]", DEFAULTS, "not valid GML");
    refuse_text("graph [\nnode [ id 1 ]\nedge [ source 1 target 5 ] ]", DEFAULTS, "not valid GML");
    refuse_text("<graphml><graph><node id=\"a\"></graph>", DEFAULTS, "not valid GraphML");
    refuse_text("<?xml version=\"1.0\"?><gexf/>", DEFAULTS, "GEXF");
    refuse_text("a b\nb c\n", OPTIONS([READ_DROP] = "a"), "this is a network");
}

static void refuse_repeated(const char *start, const char *before, const char *after,
                            const char *part)
{
    Text text = {0};
    text_append(&text, start);
    for (int i = 0; i < 30000; i++)
        text_format(&text, "%s%d%s", before, i, after);
    refuse_text(text.bytes, DEFAULTS, part);
    text_free(&text);
}

TEST(input_past_a_limit_is_refused)
{
    refuse_text("*Vertices 2000000000\n", DEFAULTS, "2000000000 nodes are past the limit of 20000");
    refuse_text("<!DOCTYPE g [<!ENTITY a \"aa\">]>" GRAPHML("", ""), DEFAULTS, "entities");
    refuse_repeated("graph [ ", "x", " [ ", "nesting");
    refuse_repeated("<graphml>", "<x", ">", "nesting");
    refuse_repeated("graph [ ", "node [ id ", " ] ", "30000 nodes are past the limit");
    refuse_repeated("<graphml>", "<key id=\"", "\"/>", "more attributes than the limit");
    refuse_repeated("<graphml><node ", "x", "=\"\" ", "more attributes than the limit");
    refuse_repeated("<graphml><data>", "a text that goes on &amp; on &amp; on ", "",
                    "longer than the limit");
    refuse_repeated("*Vertices 1\n1 ", "one-label-that-goes-on-and-on-and-on-", "",
                    "longer than the limit");
    refuse_repeated("from to\n", "hub n", "\n", "line 20001: the network passes the limit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edge_lists_come_in_many_forms),
        cmocka_unit_test(loops_go_and_repeats_merge),
        cmocka_unit_test(directions_are_kept_on_request),
        cmocka_unit_test(graph_files_give_labels_else_ids),
        cmocka_unit_test(graph_files_are_read_as_other_programs_write_them),
        cmocka_unit_test(names_that_look_alike_are_noted),
        cmocka_unit_test(doubtful_tables_are_asked_about),
        cmocka_unit_test(faults_are_named),
        cmocka_unit_test(input_past_a_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

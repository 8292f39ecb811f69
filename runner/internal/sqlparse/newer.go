package sqlparse

import (
	"slices"
	"strings"
)

// NewerFunctions are the functions and types that the engine has and DuckDB 1.5 lacks. That reads if() as `case`,
// and so doesn't know it as the function that the engine stores.
var NewerFunctions = strings.Fields(`
	assert_true binom bitstring_byte_comparable combine_aggr create_external_resource dbgen decimal_average
	decimal_division deregister_external_resource destroy_external_resource dsdgen duckdb_available_metrics
	duckdb_dialects duckdb_eviction_queues duckdb_extension_repositories duckdb_external_resource_types
	duckdb_external_resources duckdb_format_sql duckdb_grammar_extensions duckdb_secret_type_parameters
	duckdb_triggers hive_partition_component if index_key invoke json_copy_strftime_if_date
	json_copy_strftime_if_timestamp json_deep_merge json_insert json_merge_patch_diff json_normalize json_remove
	json_replace json_set json_strip_nulls lttb overlay path_join read_single_csv_file read_single_json_file
	read_single_parquet_file register_external_resource register_external_resource_type setval sql_tokenize
	st_asgeojson st_geomfromgeojson timestamptz_ns to_aggregate_state tpcds tpcds_answers tpcds_queries tpch
	tpch_answers tpch_queries tuple variant_array_length variant_bytes_to_variant variant_comparator variant_contains
	variant_exists variant_extract_string variant_group_array variant_group_object variant_keys variant_type
	vertex_extract`)

// NewerType starts the name of a type that is too new. Stored in a view or a macro, one keeps DuckDB 1.5 from opening
// the database at all.
const NewerType = "the type "

// tooNew names what a node of a parse tree is, if DuckDB 1.5 can't run it as the engine stores it in a view.
func tooNew(node map[string]any) string {
	function, kind := lower(node, "function_name"), lower(node, "type_name")
	switch {
	case slices.Contains(NewerFunctions, function):
		return function + "()"
	case slices.Contains(NewerFunctions, kind):
		return NewerType + kind
	case (function == "lead" || function == "lag") && len(children(node, "arguments")) > 1:
		return function + "() with an offset"
	case node["unpivot_names"] != nil && hasOther(children(node, "entries"), "star_expr", "STAR"):
		return "unpivot of a list (columns(...) works)"
	case hasOther(children(node, "key_targets"), "", "COLUMN_REF"):
		return "an aggregate in `using key`"
	}
	return ""
}

func children(node map[string]any, key string) []any {
	list, _ := node[key].([]any)
	return list
}

// hasOther tells whether any of the items, or its field if one is named, is an expression of another class.
func hasOther(items []any, field, class string) bool {
	return slices.ContainsFunc(items, func(item any) bool {
		node, _ := item.(map[string]any)
		if field != "" {
			node, _ = node[field].(map[string]any)
		}
		return node["class"] != class
	})
}

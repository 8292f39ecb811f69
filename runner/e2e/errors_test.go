package e2e

import "testing"

const smallProject = "name: p\ndatabase: p.duckdb\n"

func TestAFaultNamesItsFileLineAndCause(t *testing.T) {
	t.Parallel()
	type files = map[string]string
	for name, c := range map[string]struct {
		files files
		code  int
		want  string
	}{
		"unknown key":         {files{"project.yaml": smallProject + "sorces: {}\n"}, 2, `project.yaml:3: unknown key "sorces"; did you mean "sources"?`},
		"unknown nested key":  {files{"project.yaml": smallProject + "sources:\n  a:\n    pth: x\n"}, 2, `project.yaml:5: unknown key "pth"; did you mean "path"?`},
		"unknown default":     {files{"project.yaml": smallProject + "models:\n  materialised: view\n"}, 2, `project.yaml:4: unknown key "materialised"; did you mean "materialized"?`},
		"unknown folder":      {files{"project.yaml": smallProject + "models:\n  stagin: {materialized: view}\n", "models/staging/a.sql": "select 1"}, 2, `project.yaml:4: there is no folder or model "stagin" here; did you mean "staging"?`},
		"wrong shape":         {files{"project.yaml": smallProject + "sources: [a]\n"}, 2, "project.yaml:3: expected keys with values, found a list"},
		"repeated key":        {files{"project.yaml": smallProject + "name: q\n"}, 2, `project.yaml:3: mapping key "name" already defined`},
		"no database":         {files{"project.yaml": "name: p\n"}, 2, `"database" is required`},
		"config key":          {files{"models/a.sql": "\n{{ config(uniqe_key='id') }}\nselect 1"}, 2, `models/a.sql:2: unknown key "uniqe_key"; did you mean "unique_key"?`},
		"YAML for no model":   {files{"models/orders.sql": "select 1", "models/s.yml": "models:\n  - name: ordres\n"}, 2, `models/s.yml:2: there is no model "ordres"; did you mean "orders"?`},
		"unknown test":        {files{"models/a.sql": "select 1 x", "models/s.yml": "models:\n  - name: a\n    columns:\n      - name: x\n        tests: [not_nul]\n"}, 2, `models/s.yml:5: there is no test "not_nul"; did you mean "not_null"?`},
		"unknown argument":    {files{"models/a.sql": "select 1 x", "models/s.yml": "models:\n  - name: a\n    tests:\n      - row_count: {equal: 1}\n"}, 2, `models/s.yml:4: row_count takes no "equal"; did you mean "equals"?`},
		"unknown ref":         {files{"models/orders.sql": "select 1", "models/b.sql": "select *\nfrom {{ ref('ordrs') }}"}, 2, `models/b.sql:2: there is no model or seed "ordrs"; did you mean "orders"?`},
		"unknown table":       {files{"models/x/orders.sql": "select 1", "models/b.sql": "select *\n\nfrom x.ordrs"}, 2, `models/b.sql:3: unknown table x.ordrs; did you mean "x.orders"?`},
		"unknown name":        {files{"models/a.sql": "select\n{{ nope }}"}, 2, `models/a.sql:2: Jinja: "nope" is not defined`},
		"unknown var":         {files{"models/a.sql": "select\n{{ var('nope') }}"}, 2, `models/a.sql:2: project.yaml has no var "nope"`},
		"fault in a macro":    {files{"macros/m.sql": "{% macro m() %}\n\n{{ nope }}{% endmacro %}", "models/a.sql": "select {{ m() }}"}, 2, `macros/m.sql:3: Jinja: "nope" is not defined`},
		"endless macro":       {files{"macros/m.sql": "{% macro m() %}{{ m() }}{% endmacro %}", "models/a.sql": "select {{ m() }}"}, 2, "more than 100 deep"},
		"endless local macro": {files{"models/a.sql": "{% macro m() %}{{ m() }}{% endmacro %}select {{ m() }}"}, 2, "more than 100 deep"},
		"Jinja syntax":        {files{"models/a.sql": "select 1\n{% if %}"}, 2, "models/a.sql:2: Jinja syntax"},
		"cycle":               {files{"models/a.sql": "from b", "models/b.sql": "from c", "models/c.sql": "from {{ ref('a') }}"}, 2, "main.a -> main.b -> main.c -> main.a"},
		"reads itself":        {files{"models/a.sql": "from a"}, 2, "main.a -> main.a"},
		"two statements":      {files{"models/a.sql": "select ';';\n\ndrop table x"}, 2, "models/a.sql:3: a second statement"},
		"empty model":         {files{"models/a.sql": "-- to do\n"}, 2, "models/a.sql: there is no select"},
		"not a select":        {files{"models/a.sql": "\ncreate table x as select 1"}, 1, "models/a.sql:2: this must be a select"},
		"syntax":              {files{"models/a.sql": "select 'ééééééééééééééé',\n1 1\nfrom b"}, 1, "models/a.sql:2: Parser Error"},
		"unknown column":      {files{"models/a.sql": "select\n  1,\n  nope\nfrom range(1)"}, 1, `models/a.sql:3: Binder Error: Referenced column "nope"`},
		"line after a loop":   {files{"models/a.sql": "{#\n\n#}select\n{% for i in range(9) %}\n  {{ i }},\n{%- endfor %}\n  nope\nfrom range(1)"}, 1, "models/a.sql:7: Binder Error"},
		"line in ephemeral":   {files{"models/e.sql": "{{ config(materialized='ephemeral') }}\nselect\n nope from range(1)", "models/a.sql": "\n\n\n\nfrom e"}, 1, "models/e.sql:3: Binder Error"},
		"line past ephemeral": {files{"models/e.sql": "{{ config(materialized='ephemeral') }}\nselect\n 1 as x", "models/a.sql": "from e\nwhere nope"}, 1, "models/a.sql:2: Binder Error"},
		"line at run time":    {files{"models/a.sql": "select\n  ('x' || range)::int\nfrom range(1)"}, 1, "models/a.sql:2: Conversion Error"},
		"fault of the input":  {files{"models/a.sql": "select error('input: a.csv is odd')"}, 2, "\na.csv is odd\n"},
		"failing test":        {files{"tests/t.sql": "-- No numbers.\nfrom range(7)"}, 1, "FAIL t (tests/t.sql): expected no rows, found 7\nNo numbers."},
		"view over a file":    {files{"x.csv": "a\n1\n", "models/a.sql": "{{ config(materialized='view') }} from 'x.csv'"}, 2, "models/a.sql: a view can't read a file"},
		"catalog name":        {files{"models/a.sql": "select 1", "models/b.sql": "from p.main.a"}, 2, `models/b.sql:1: write main.a without "p"`},
		"same relation":       {files{"models/x/a.sql": "select 1", "models/x/y/A.sql": "select 1"}, 2, "is also made by models/x/a.sql"},
		"meta":                {files{"models/meta/a.sql": "select 1"}, 2, "wqrun's own records"},
		"dbt hook":            {files{"models/a.sql": "{{ config(post_hook='x') }} select 1"}, 2, `dbt's setting "post_hook" is not supported`},
		"dbt package":         {files{"models/a.sql": "select {{ dbt_date.today() }}"}, 2, `models/a.sql:1: Jinja: dbt's "dbt_date" is not supported`},
		"dbt Python":          {files{"models/a.py": "def model(): pass"}, 2, "Python models are not supported"},
		"dbt exposure":        {files{"models/s.yml": "exposures: []"}, 2, `models/s.yml:1: dbt's "exposures" is not supported`},
		"dbt external":        {files{"models/a.sql": "{{ config(materialized='external') }} select 1"}, 2, `"external" is not supported`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if c.files["project.yaml"] == "" {
				c.files["project.yaml"] = smallProject
			}
			newWorkspace(t, c.files).fails(c.code, c.want, "build")
		})
	}
}

package merge

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"testing"

	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"
)

func TestYAML(t *testing.T) {
	for name, c := range map[string]struct{ base, own, next, want, clashes string }{
		"neighbouring keys, with their comments": {
			base: "# Top\nvars:\n  # Fences\n  a: 1\n  b: 2\n\n  # Gaps\n  c: 3\n",
			own:  "# Top\nvars:\n  # Fences\n  a: 5 # agreed in May\n  b: 2\n  # Ours\n  x: 9\n\n  # Gaps\n  c: 3",
			next: "# New top\nvars:\n  # Fences\n  z: 0\n  a: 1\n  b: 4\n\n  # Trends\n  d: 6\n",
			want: "# New top\nvars:\n  # Fences\n  z: 0\n  a: 5 # agreed in May\n  b: 4\n  # Ours\n  x: 9\n\n  # " +
				"Trends\n  d: 6\n",
		},
		"both changed a value": {
			base: "a: 1\nb: 1\nc: 1\n", own: "a: 2\nb: 2\n", next: "a: 3\nc: 3\n", want: "a: 2\nb: 2\n",
			clashes: "[{a 2 3} {b 2 } {c  3}]",
		},
		"a comment beside a value that the release changed": {
			base: "a: 1\n", own: "a: 1   # checked\n", next: "a: 2\n", want: "a: 2 # checked\n",
		},
		"a path in a source that the release changed": {
			base: "sources:\n  wide: # sheets\n    # path: x\n    demo: d\n  long: {} # plain\n  wqp: {}\n",
			own: "sources:\n  wide: # sheets\n    path: data/*.csv\n    demo: d\n  long: {path: l.csv} # plain\n  " +
				"wqp:\n    path: w\n",
			next: "sources:\n  files: {}\n  wide: # sheets\n    shape: wide\n  long: {shape: long} # plain\n  wqp: " +
				"{shape: wqp}\n",
			want: "sources:\n  files: {}\n  wide: # sheets\n    path: data/*.csv\n    shape: wide\n" +
				"  long: # plain\n    path: l.csv\n    shape: long\n  wqp:\n    path: w\n    shape: wqp\n",
		},
		"a source that the release dropped is kept whole": {
			base: "s:\n  a:\n    encoding: e\n  b: {}\n", own: "s:\n  a:\n    encoding: e\n    path: p\n  b: " +
				"{}\n", next: "s:\n  c: {}\n",
			want: "s:\n  a:\n    encoding: e\n    path: p\n  c: {}\n", clashes: `[{s.a {"encoding":"e","path":"p"} }]`,
		},
		"another indent": {
			base: "vars:\n  a: 1\n", own: "vars:\n    a: 2\n", next: "vars:\n  a: 1\n  b:\n    - x\n",
			want: "vars:\n    a: 2\n    b:\n      - x\n",
		},
		"items of a list": {
			base: "summary:\n  - {title: A, model: a}\n  - {title: B, model: b}\n",
			own:  "summary:\n- {title: Ours, model: a}\n- {title: B, model: b}\n- title: Mine\n  model: m\n",
			next: "summary:\n  - {title: A, model: a}\n  - {title: C, model: c}\n",
			want: "summary:\n- {title: Ours, model: a}\n- title: Mine\n  model: m\n- {title: C, model: c}\n",
		},
		"a test on a column that gained a description": {
			base: "models:\n  - name: m\n    columns:\n      - name: c\n        data_tests: [not_null]\n",
			own:  "models:\n  - name: m\n    columns:\n      - name: c\n        data_tests: [not_null, unique]\n",
			next: "models:\n  - name: m\n    description: |\n      One.\n\n      # Two.\n    columns:\n      - name: " +
				"c\n" +
				"        description: C.\n        data_tests: [not_null]\n",
			want: "models:\n  - name: m\n    description: |\n      One.\n\n      # Two.\n    columns:\n      - name: " +
				"c\n" +
				"        description: C.\n        data_tests: [not_null, unique]\n",
		},
		"both added a section": {
			base: "name: p\n", own: "name: p\nmodels:\n  mine: {materialized: view}\n", next: "name: p\nmodels:\n  " +
				"staging: {diff: false}\n",
			want: "name: p\nmodels:\n  mine: {materialized: view}\n  staging: {diff: false}\n",
		},
		"an anchor": {
			base: "s:\n  a: {}\nv: 1\n", own: "s:\n  a: &x {sheet: 1}\n  b: *x\nv: 1\n", next: "s:\n  a: {}\nv: 2\n",
			want: "s:\n  a: &x {sheet: 1}\n  b: *x\nv: 2\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			merged, clashes, isClean := YAML(c.base, c.own, c.next)
			if !isClean || merged != c.want || len(clashes)+len(c.clashes) > 0 && fmt.Sprint(clashes) != c.clashes {
				t.Errorf("got %v, %v and:\n%s\nwant:\n%s", isClean, clashes, merged, c.want)
			}
		})
	}
}

func TestYAMLGivesUpOnWhatIsNotYAML(t *testing.T) {
	if _, _, isClean := YAML("a: 1\n", "a: [1\n", "a: 2\n"); isClean {
		t.Error("it merged")
	}
}

// Whatever style each version is written in, a value is the user's if they changed it, and else the release's.
func TestYAMLTakesEachValueFromTheSideThatChangedIt(t *testing.T) {
	type sections = map[string]map[string]string
	keys := []string{"a", "b", "c", "d"}
	values := rapid.SampledFrom([]string{"1", "x y", "a: b # c", "two\n\n# lines\n", "- é"})
	rapid.Check(t, func(t *rapid.T) {
		var versions [3]sections
		var texts [3]string
		for i := range versions {
			versions[i] = sections{}
			for _, section := range keys[:2] {
				versions[i][section] = rapid.MapOfN(rapid.SampledFrom(keys), values, 1, 4).Draw(t, "section")
				versions[i][section]["fixed"] = "1"
			}
			var node yaml.Node
			if err := node.Encode(versions[i]); err != nil {
				t.Fatal(err)
			}
			if rapid.Bool().Draw(t, "flow") {
				node.Content[1].Style = yaml.FlowStyle
			}
			text, _ := yaml.Marshal(&node)
			texts[i] = string(text)
		}
		want := sections{}
		for section, next := range versions[2] {
			want[section] = maps.Clone(next)
			for _, key := range keys {
				if own := versions[1][section][key]; own != versions[0][section][key] {
					want[section][key] = own
				}
			}
			maps.DeleteFunc(want[section], func(_, value string) bool { return value == "" })
		}
		merged, _, isClean := YAML(texts[0], texts[1], texts[2])
		var got sections
		if err := yaml.Unmarshal([]byte(merged), &got); err != nil || !isClean || !reflect.DeepEqual(got, want) {
			t.Fatalf("%q gave %v, %v:\n%s\nwant %q", slices.Clone(texts[:]), err, isClean, merged, want)
		}
	})
}

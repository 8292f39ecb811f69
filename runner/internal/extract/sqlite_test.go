package extract_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wqrun/wqrun/runner/internal/project"
)

func TestSQLiteTypesFollowEveryValue(t *testing.T) {
	w := newWarehouse(t)
	for _, test := range [][3]string{
		{"integer", "(9223372036854775807), (null)", "BIGINT,9223372036854775807; BIGINT,NULL"},
		{"integer", "(1), (1.6)", "DOUBLE,1.0; DOUBLE,1.6"},
		{"integer", "(9007199254740993), (0.5)", "DECIMAL(38,1),9007199254740993.0; DECIMAL(38,1),0.5"},
		{"integer", "(1), ('n/a')", "VARCHAR,1; VARCHAR,n/a"},
		{"real", "(0.1 + 0.2), (1e300), (-9e999), (9e999)", "DOUBLE,0.30000000000000004; DOUBLE,1e+300; DOUBLE,-inf; DOUBLE,inf"},
		{"decimal(10, 2)", "(19.99), (10)", "DECIMAL(10,2),19.99; DECIMAL(10,2),10.00"},
		{"decimal(4, 2)", "(19.999), (1e-7)", "DECIMAL(38,7),19.9990000; DECIMAL(38,7),0.0000001"},
		{"text", "('01234'), (''), (null), ('2024-01-01')", "VARCHAR,01234; VARCHAR,; VARCHAR,NULL; VARCHAR,2024-01-01"},
		{"text", "('a' || char(0) || 'b'), (char(13)), (char(10))", "VARCHAR,a\x00b; VARCHAR,\r; VARCHAR,\n"},
		{"boolean", "(0), (1)", "BOOLEAN,false; BOOLEAN,true"},
		{"boolean", "(0), (2)", "BIGINT,0; BIGINT,2"},
		{"date", "('2024-02-29')", "DATE,2024-02-29"},
		{"date", "('2024-02-29'), ('2023-02-29')", "VARCHAR,2024-02-29; VARCHAR,2023-02-29"},
		{"date", "('2024-02-29'), ('2024-03-01T10:30')", "TIMESTAMP,2024-02-29 00:00:00; TIMESTAMP,2024-03-01 10:30:00"},
		{"datetime", "('2024-01-01 10:00:00.123456+02:00')", "TIMESTAMP WITH TIME ZONE,2024-01-01 08:00:00.123456+00"},
		{"datetime", "('2024-01-01T10:00:00Z'), ('2024-01-01 10:00:00')", "VARCHAR,2024-01-01T10:00:00Z; VARCHAR,2024-01-01 10:00:00"},
		{"timestamp", "('2024-01-01 10:00:00.123456789')", "VARCHAR,2024-01-01 10:00:00.123456789"},
		{"timestamp", "(1700000000)", "BIGINT,1700000000"},
		{"blob", "(x'00ff'), (x''), (null)", `BLOB,\x00\xFF; BLOB,; BLOB,NULL`},
		{"", "(null)", "VARCHAR,NULL"},
	} {
		w.sqlite(fmt.Sprintf("drop table if exists t; create table t (v %s); insert into t values %s", test[0], test[1]))
		w.load(project.Connection{SQLite: sqliteName, Table: "T"})
		w.expect("select typeof(v), v from raw.s order by source_row", test[2])
	}
}

func TestSQLiteQueriesAndLongValues(t *testing.T) {
	w := newWarehouse(t)
	w.sqlite(`create table t (id integer, body text); insert into t values (1, 'x'), (2, replace(hex(zeroblob(3000000)), '00', '"' || char(10)))`)
	w.load(project.Connection{SQLite: sqliteName, Query: "select a.id, b.id, a.body from t as a join t as b on b.id = 1 order by a.id desc -- newest first"})
	w.expect("select source_row, id, id_2, length(body) from raw.s", "1,2,1,6000000; 2,1,1,1")
}

func TestSQLiteRefusals(t *testing.T) {
	w := newWarehouse(t)
	w.sqlite("create table users (name text); insert into users values (cast(x'ff' as text))")
	must(t, os.WriteFile(filepath.Join(w.options.ProjectDir, "notes.db"), []byte(strings.Repeat("text ", 100)), 0o600))
	w.refuses(project.Connection{SQLite: "missing.db", Table: "users"}, "there is no SQLite file at missing.db")
	w.refuses(project.Connection{SQLite: "notes.db", Table: "users"}, "not a database")
	w.refuses(project.Connection{SQLite: sqliteName, Table: "user"}, `did you mean "users"?`)
	w.refuses(project.Connection{SQLite: sqliteName, Table: "users"}, `row 1, column "name": the text is not valid UTF-8`)
	w.refuses(project.Connection{SQLite: sqliteName, Query: "delete from users returning name"}, "syntax error")
	w.refuses(project.Connection{SQLite: sqliteName, Table: "users", Cursor: "nme"}, `did you mean "name"?`)
}

func TestUnchangedAndOffline(t *testing.T) {
	w := newWarehouse(t)
	source := project.Connection{SQLite: sqliteName, Table: "t"}
	w.options.Offline = true
	w.refuses(source, "no earlier extract")

	w.options.Offline = false
	w.sqlite("create table t (a text, b text); insert into t values ('x', null), ('y', 'z')")
	w.expectUnchanged(source, false)
	w.sqlite("delete from t; insert into t values ('y', 'z'), ('x', null)")
	w.expectUnchanged(source, true)
	w.sqlite("update t set b = '' where b is null")
	w.expectUnchanged(source, false)
	w.sqlite("alter table t rename b to c")
	online := w.load(source)
	w.expect("select max(c) from raw.s", "z")

	must(t, os.Remove(filepath.Join(w.options.ProjectDir, sqliteName)))
	w.options.Offline = true
	if offline := w.load(source); !offline.Unchanged || offline.Fingerprint != online.Fingerprint {
		t.Errorf("offline gave %+v, want the fingerprint %s", offline, online.Fingerprint)
	}
	w.refuses(project.Connection{SQLite: sqliteName, Table: "other"}, "settings have changed")
}

func TestALargeLoadGivesTheEngineItsLimitsBack(t *testing.T) {
	w := newWarehouse(t)
	_, err := w.db.ExecContext(t.Context(), "set global memory_limit = '2GiB'; set global threads = 3")
	must(t, err)
	w.sqlite("create table t as select hex(zeroblob(20000000)) as body")
	if !w.load(project.Connection{SQLite: sqliteName, Table: "t"}).LoadsAlone() {
		t.Error("40 MB should count as large")
	}
	w.expect("select length(body), current_setting('memory_limit'), current_setting('threads') from raw.s", "40000000,2.0 GiB,3")
}

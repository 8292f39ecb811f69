package extract_test

import (
	"testing"

	"github.com/wqrun/wqrun/runner/internal/project"
)

// onBothDatabases runs a test of the table t, with its cursor "at", on SQLite and on PostgreSQL.
func onBothDatabases(t *testing.T, test func(w *warehouse, source project.Connection, exec func(string))) {
	t.Run("sqlite", func(t *testing.T) {
		w := newWarehouse(t)
		test(w, project.Connection{SQLite: sqliteName, Table: "t", Cursor: "AT"}, w.sqlite)
	})
	t.Run("postgres", func(t *testing.T) {
		server := newPostgres(t)
		test(newWarehouse(t), project.Connection{Postgres: "${SHOP_URL}", Table: "t", Cursor: "AT"}, server.Exec)
	})
}

func TestCursorMissesNoRowAndRepeatsNone(t *testing.T) {
	onBothDatabases(t, func(w *warehouse, source project.Connection, exec func(string)) {
		exec("create table t (name text, at timestamp)")
		w.load(source)
		exec("insert into t values ('b', '2024-01-02 00:00:00'), ('a', '2024-01-01 00:00:00')")
		w.expectUnchanged(source, false)
		w.expectUnchanged(source, true)

		exec(`update t set name = 'not read again' where name = 'a';
			insert into t values ('tie', '2024-01-02 00:00:00'), ('b', '2024-01-02 00:00:00'), ('undated', null)`)
		w.expectUnchanged(source, false)
		w.expectUnchanged(source, true)
		w.expect("select source_row, name from raw.s order by 1", "1,a; 2,b; 3,b; 4,tie; 5,undated")

		exec("delete from t")
		w.expectUnchanged(source, true)
		exec("insert into t values ('c', '2024-01-03 00:00:00')")
		w.load(source)
		w.expect("select count(*), count(distinct source_extracted_at), (select row_count from meta.source_files) from raw.s", "6,3,6")

		w.options.FullRefresh = true
		w.load(source)
		w.expect("select source_row, name from raw.s", "1,c")
	})
}

func TestCursorWithUniqueKeyReplacesRows(t *testing.T) {
	onBothDatabases(t, func(w *warehouse, source project.Connection, exec func(string)) {
		source.UniqueKey = []string{"id", "part"}
		exec("create table t (id int, part text, state text, at int); insert into t values (1, null, 'new', 8), (2, 'x', 'new', 9), (1, 'x', 'new', 1)")
		w.load(source)
		exec("update t set state = 'paid', at = 10 where part is null; update t set state = 'sent' where id = 2")
		w.load(source)
		w.expect("select id, part, state from raw.s order by all", "1,x,new; 1,NULL,paid; 2,x,sent")
		exec("insert into t values (3, 'x', 'a', 11), (3, 'x', 'b', 12)")
		w.refuses(source, "unique_key (id, part) is not unique: several rows have (3, x)")
	})
}

func TestCursorWidensColumnsAndRefusesOtherChanges(t *testing.T) {
	onBothDatabases(t, func(w *warehouse, source project.Connection, exec func(string)) {
		exec("create table t (amount numeric, at int); insert into t values (1.5, 1)")
		w.load(source)
		exec("insert into t values (2.125, 2)")
		w.load(source)
		w.expect("select amount from raw.s order by source_row", "1.500; 2.125")
		exec("insert into t values ('NaN', 3)")
		w.refuses(source, `the column "amount" has a new value that is no DECIMAL(38,3)`)

		exec("alter table t add note text")
		w.refuses(source, `the column "note" has been added`)
		source.Table, source.Query = "", "select amount, at from t"
		w.refuses(source, "--full-refresh")
	})
}

func TestSQLiteCursorWidensEachKind(t *testing.T) {
	w, source := newWarehouse(t), project.Connection{SQLite: sqliteName, Table: "t", Cursor: "at", UniqueKey: []string{"at"}}
	w.sqlite("create table t (at real, flag boolean, n integer, day date, late blob); insert into t values (0.1 + 0.2, 1, 1, '2024-01-01', null)")
	w.load(source)
	w.sqlite("insert into t values (0.4, 2, 1.6, '2024-01-02 10:00', 'text')")
	w.load(source)
	w.expect("select source_row, flag, n, day, late from raw.s order by 1", "1,1,1.0,2024-01-01 00:00:00,NULL; 2,2,1.6,2024-01-02 10:00:00,text")
}

func TestCursorsThatWouldHideLaterRowsAreRefused(t *testing.T) {
	onBothDatabases(t, func(w *warehouse, source project.Connection, exec func(string)) {
		exec("create table t (at numeric); insert into t values (1), ('NaN')")
		w.refuses(source, `the cursor "at"`)
	})
}

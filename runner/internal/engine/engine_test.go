package engine

import "testing"

// With DuckDB 2.0's own settings this is an internal error, after which the database runs nothing.
func TestAFewRowsOfAJoinsLongListsPassAFilter(t *testing.T) {
	db := open(t, Options{Threads: 1})
	must(db.Exec(`
		create table names as select range::int as id, 'name ' || range as name from range(600);
		create table lists as select range::int as id, range(3000) as numbers from range(600)`))
	var names, rows int
	err := db.QueryRow(`
		select count(distinct name), count(*)
		from (select name, unnest(numbers) as number from lists inner join names using (id))
		where number % 200 = 0`).Scan(&names, &rows)
	if err != nil || names != 600 || rows != 600*15 {
		t.Errorf("got %d names in %d rows, and %v", names, rows, err)
	}
}

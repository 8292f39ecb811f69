package materialize

import (
	"context"
	"database/sql"

	"github.com/wqrun/wqrun/runner/internal/engine"
)

// seedCells says what each cell of a seed looks like. A number has no leading zero and no separators.
const seedCells = `
	select
		name,
		trim(cell) as text,
		regexp_full_match(text, '[-+]?(0|[1-9]\d*)') as is_whole,
		regexp_full_match(text, '[-+]?((0|[1-9]\d*)?\.\d+([eE][-+]?\d\d?)?|(0|[1-9]\d*)([eE][-+]\d\d?)?)') as is_number,
		try_cast(text as double) as text_as_double,
		text_as_double is not null and regexp_full_match(text, '[-+]?(0|[1-9]\d*)?(\.\d*)?([eE][-+]?\d\d?)?')
			as is_dbt_number,
		regexp_full_match(text, '\d{4}-\d\d-\d\d') and try_cast(text as date) is not null as is_date,
		regexp_full_match(text, '\d{4}-\d\d-\d\d[ T]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[-+]\d\d(:?\d\d)?)?')
			and try_cast(text as timestamp) is not null as is_time,
		is_time and regexp_matches(text, '(Z|:\d\d(\.\d+)?[-+][\d:]+)$') as has_zone,
		regexp_matches(text, '\.\d{6}0*[1-9]') as is_finer_than_microseconds
	from (select * replace (source_row::varchar as source_row) from ` + seedTable + `) unpivot (cell for name in (*))
	where trim(cell) <> ''`

// ownTypes gives a column a type only if that keeps every value. So 01234 and 1_000 stay text, and so do numbers with
// more digits than a double holds. +353 may be a dialling code, unless a minus or a point in its column says otherwise.
const ownTypes = `
	when bool_or(text like '+%') and bool_and(is_whole and text not like '-%' and text <> '0') then 'varchar'
	when bool_and(is_whole and try_cast(text as integer) is not null) then 'integer'
	when bool_and(is_whole and try_cast(text as bigint) is not null) then 'bigint'
	when bool_and(is_number and (
		length(trim(regexp_replace(text, '[eE].*|\D', '', 'g'), '0')) <= 15 or text_as_double::varchar = text
	)) then 'double'
	when bool_and(lower(text) in ('true', 'false')) then 'boolean'
	when bool_and(is_date) then 'date'
	when bool_or(is_finer_than_microseconds) then 'varchar'
	when bool_and(has_zone) then 'timestamptz'
	when bool_and((is_date or is_time) and not has_zone) then 'timestamp'`

// dbtTypes are those that a dbt project's models expect, but for 01234, which dbt would turn into 1234.
const dbtTypes = `
	when bool_and(is_dbt_number and try_cast(text as integer) is not distinct from text_as_double) then 'integer'
	when bool_and(is_whole and try_cast(text as bigint) is not null) then 'bigint'
	when bool_and(is_dbt_number) and not bool_and(is_whole) then 'double'
	when bool_and(lower(text) in ('true', 'false')) then 'boolean'
	when bool_and(is_date) then 'date'
	when bool_and(is_time and text like '%T%') or bool_and(is_time and text like '% __:__:__') then 'timestamp'`

// inferTypes returns the types of a seed's columns that hold a value.
func inferTypes(ctx context.Context, conn *sql.Conn, followsDbt bool) (map[string]string, error) {
	rules := ownTypes
	if followsDbt {
		rules = dbtTypes
	}
	types := map[string]string{}
	query := "select name, case " + rules + " else 'varchar' end from (" + seedCells + ") group by name"
	err := engine.Each(ctx, conn, query, func(rows *sql.Rows) error {
		var name, found string
		err := rows.Scan(&name, &found)
		types[name] = found
		return err
	})
	return types, err
}

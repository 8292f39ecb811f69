-- A wide file's row of units: one of its first three, above any date, whose result cells hold words but no number other than 1.
with first_rows as (
    select
        layouts.file_id,
        layouts.rows_before + file_rows.source_row as row_key,
        file_rows.cells,
        coalesce(name_key(file_rows.cells[layouts.location_cell]), '') <> '' as has_location
    from raw.monitoring__cells as file_rows
    inner join staging.layouts as layouts
        on layouts.source = 'monitoring'
        and file_rows.source_file = layouts.source_file
        and file_rows.source_sheet is not distinct from layouts.source_sheet
    where file_rows.source_row <= 3
    qualify not bool_or(regexp_matches(concat(file_rows.cells[layouts.date_cell], file_rows.cells[layouts.year_cell]), '\d'))
        over (partition by layouts.file_id order by file_rows.source_row)
),

texts as (
    select first_rows.*, qualifier_key(first_rows.cells[columns.cell_index]) as text
    from first_rows
    inner join staging.file_columns as columns using (file_id)
    where columns.role is null
),

-- A location with nothing but "ND" and "-" is a sample without a date. Of several rows of words, the one with most units is taken.
counted as (
    select
        file_id,
        row_key,
        cells,
        count(*) filter (name_key(text) in (select name_key(unit) from seeds.units)) as units
    from texts
    group by all
    having bool_or(text not in ('', '1') and not (has_location and text in (select qualifier_key from cleaned.qualifier_meanings)))
        and not bool_or(text <> '1' and regexp_full_match(text, '[<>=+-]*[\d,]*\d[\d,]*(e[+-]?\d+)?'))
)

select file_id, row_key, cells
from counted
qualify row_number() over (partition by file_id order by units desc, row_key) = 1

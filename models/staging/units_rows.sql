-- A wide file's first row is a row of units if its date has no digit, and its other cells hold words but no number.
with first_rows as (
    select layouts.*, file_rows.cells
    from raw.monitoring__cells as file_rows
    inner join staging.layouts as layouts
        on layouts.source = 'monitoring'
        and file_rows.source_file = layouts.source_file
        and file_rows.source_sheet is not distinct from layouts.source_sheet
    where file_rows.source_row = 1
)

select first_rows.file_id, first_rows.rows_before + 1 as row_key, first_rows.cells
from first_rows
inner join staging.file_columns as columns using (file_id)
where columns.role is null
    and not regexp_matches(concat(first_rows.cells[first_rows.date_cell], first_rows.cells[first_rows.year_cell]), '\d')
group by all
having count(first_rows.cells[columns.cell_index]) > 0
    and not bool_or(regexp_full_match(plain_text(first_rows.cells[columns.cell_index]), '[<>=+ -]*[\d., ]*\d[\d., ]*(e[+-]?\d+)?'))

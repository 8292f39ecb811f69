{{ config(materialized='view') }}
-- The melt: a row for each cell of staging.result_columns, with the cells that describe it.
-- Columns that nothing describes are nearly all of a wide sheet, and take a quicker way.
with plain_columns as (
    select file_id, list(column_id order by position) as column_ids, list(cell_index order by position) as cell_indexes
    from staging.result_columns
    where details is null
    group by file_id
),

plain_cells as (
    select
        file_rows.row_id,
        unnest(plain_columns.column_ids) as column_id,
        unnest(list_select(file_rows.cells, plain_columns.cell_indexes)) as value_text
    from staging.file_rows as file_rows
    inner join plain_columns using (file_id)
    anti join staging.header_rows using (file_id, source_row)
)

select row_id, column_id, '' as details, coalesce(value_text, '') as value_text
from plain_cells
union all
select
    file_rows.row_id,
    columns.column_id,
    joined_cells(file_rows.cells, columns.detail_cells),
    coalesce(file_rows.cells[columns.cell_index], '')
from staging.file_rows as file_rows
inner join staging.result_columns as columns using (file_id)
anti join staging.header_rows using (file_id, source_row)
where columns.details is not null

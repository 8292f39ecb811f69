{{ config(materialized='view') }}
-- Wide sheets, melted: a row for each cell of a result column that has no companion columns.
with file_columns as (
    select
        file_id,
        list(heading_key order by heading_key) as heading_keys,
        list(cell_index order by heading_key) as cell_indexes
    from staging.result_columns
    where not has_companions
    group by file_id
)

select
    files.rows_before + file_rows.source_row as row_key,
    unnest(file_columns.heading_keys) as heading_key,
    unnest(list_select(file_rows.cells, file_columns.cell_indexes)) as value_text
from raw.monitoring__cells as file_rows
inner join staging.files as files
    on files.source = 'monitoring'
    and file_rows.source_file = files.source_file
    and file_rows.source_sheet is not distinct from files.source_sheet
inner join file_columns using (file_id)
left join (select file_id, row_key from staging.units_rows) as units_rows using (file_id)
where files.rows_before + file_rows.source_row is distinct from units_rows.row_key

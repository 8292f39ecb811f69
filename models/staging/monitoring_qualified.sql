{{ config(materialized='ephemeral') }}
-- Wide sheets, melted: a row for each cell of a result column that has a qualifier, limit or unit column beside it.
with file_columns as (
    select file_id, list(columns) as columns
    from staging.result_columns as columns
    where has_companions
    group by file_id
),

melted as (
    select
        file_id,
        files.rows_before + file_rows.source_row as row_key,
        unnest(list_transform(file_columns.columns, lambda result: {
            'source_column': result.header,
            'parameter_text': result.header,
            'value_text': file_rows.cells[result.cell_index],
            'unit_text': coalesce(file_rows.cells[result.unit_cell], result.unit_text),
            'qualifier_text': file_rows.cells[result.qualifier_cell],
            'is_censored_text': file_rows.cells[result.is_censored_cell],
            'limit_text': file_rows.cells[result.limit_cell],
            'limit_unit_text': result.limit_unit_text
        }), recursive := true)
    from raw.monitoring__cells as file_rows
    inner join staging.files as files
        on files.source = 'monitoring'
        and file_rows.source_file = files.source_file
        and file_rows.source_sheet is not distinct from files.source_sheet
    inner join file_columns using (file_id)
)

select * exclude (is_censored_text) replace (
    flagged_qualifier(says_yes(is_censored_text), is_censored_text, qualifier_text, value_text) as qualifier_text
)
from melted
anti join staging.units_rows using (row_key)

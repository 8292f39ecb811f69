-- The cells of each different combination of depth, sample type, medium and time zone, each with its column's role.
with cells as (
    select file_id, details, unnest(split_cells(details)) as text, unnest(layouts.detail_cells) as cell_index
    from (select distinct file_id, details from staging.written_rows where details is not null)
    inner join staging.layouts as layouts using (file_id)
)

select
    file_id,
    cells.details,
    cell_index,
    columns.role,
    columns.header,
    columns.note,
    columns.choice,
    stated(tidy_text(cells.text)) as text
from cells
inner join staging.file_columns as columns using (file_id, cell_index)

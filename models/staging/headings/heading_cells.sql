-- The cells that make up each heading, each with its column's role.
with cells as (
    select
        file_id,
        heading_id,
        unnest(columns.details, recursive := true),
        unnest(split_cells(headings.details)) as written
    from (select distinct file_id, heading_id, column_id, details from staging.written_values) as headings
    inner join staging.result_columns as columns using (file_id, column_id)
    where columns.details is not null
)

select
    * exclude (written),
    -- NA is sodium, where it is a parameter.
    case when role = 'parameter' then nullif(trim(written), '') else stated(tidy_text(written)) end as text
from cells

-- Each row of a long file must give one result, and each row of a wide file one for each result column.
with wide_columns as (
    select file_id, count(*) as result_columns from staging.result_columns group by file_id
),

found as (
    select headings.file_id, sum(written.results) as cells
    from cleaned.written_values as written
    inner join staging.written_headings as headings using (heading_key)
    group by headings.file_id
)

select
    files.source_file,
    files.source_sheet,
    (files.row_count - (units_rows.file_id is not null)::integer)
        * if(files.source = 'monitoring', coalesce(wide_columns.result_columns, 0), 1) as expected_cells,
    coalesce(found.cells, 0) as found_cells
from staging.files as files
left join staging.units_rows as units_rows on files.file_id = units_rows.file_id
left join wide_columns on files.file_id = wide_columns.file_id
left join found on files.file_id = found.file_id
where expected_cells <> found_cells

-- Every file or sheet that is read. rows_before + source_row numbers all their rows in one run: that is a row_key.
select
    (row_number() over in_name_order)::integer as file_id,
    (sum(row_count) over in_name_order - row_count)::integer as rows_before,
    source,
    source_file,
    source_sheet,
    file_hash,
    row_count,
    read_at::date as read_on,
    delimiter,
    "decimal" as decimal_mark,
    date_order,
    location,
    coalesce(has_typed_cells, false) as has_typed_cells
from meta.source_files
where source in ('monitoring', 'results', 'wqp', 'england_ea', 'canada_eccc')
window in_name_order as (order by source_file, source_sheet, source)

-- Each column of each file, and what became of it.
select
    files.source_file,
    files.source_sheet,
    columns.position,
    columns.header,
    columns.use,
    case when columns.use = 'read' then columns.role end as role
from staging.column_uses as columns
inner join staging.checked_files as files using (file_id)
order by files.source_file, files.source_sheet, columns.position

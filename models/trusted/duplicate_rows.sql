{{ config(materialized='view') }}
-- The results that were dropped as copies, each with the file, row and column that was kept.
select
    origins.source_file,
    origins.source_sheet,
    located.source_row,
    origins.source_column,
    origins.raw_value,
    located.location_id,
    located.location,
    origins.parameter_id,
    origins.parameter_code,
    located.sample_date,
    origins.value,
    origins.censor,
    kept.source_file as kept_source_file,
    kept.source_sheet as kept_source_sheet,
    copies.kept_row_key - kept_files.rows_before as kept_source_row,
    kept.source_column as kept_source_column
from cleaned.copied_results as copies
inner join cleaned.located_rows as located using (row_key)
inner join cleaned.reading_origins as origins using (reading_key)
inner join cleaned.reading_origins as kept on copies.kept_reading_key = kept.reading_key
inner join staging.files as kept_files on kept.file_id = kept_files.file_id

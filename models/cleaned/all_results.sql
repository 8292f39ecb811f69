{{ config(materialized='view') }}
-- Every raw result before cleaning, with the reason if it was rejected.
select
    origins.file_id,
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
    rejected.reason,
    row_key,
    reading_key
from cleaned.results
inner join cleaned.located_rows as located using (row_key)
inner join cleaned.reading_origins as origins using (reading_key)
left join cleaned.rejected_results as rejected using (row_key, reading_key)

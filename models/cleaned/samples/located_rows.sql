{{ config(materialized='view') }}
-- Each row with its location's name. A totals row has none.
select samples.row_key, samples.source_row, samples.location_id, names.location, samples.sample_date
from cleaned.samples as samples
left join (select distinct location_id, location from cleaned.location_spellings) as names
    on case when samples.reason is distinct from 'summary_row' then samples.location_id end = names.location_id

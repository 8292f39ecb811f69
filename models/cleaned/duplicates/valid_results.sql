{{ config(materialized='view') }}
-- The results that were not rejected. Those with the same sample_key and finding_key are copies of each other.
select row_key, reading_key, sample_keys.sample_key, readings.finding_key
from cleaned.results
anti join cleaned.rejected_results using (row_key, reading_key)
inner join cleaned.sample_keys as sample_keys using (row_key)
inner join cleaned.readings as readings using (reading_key)

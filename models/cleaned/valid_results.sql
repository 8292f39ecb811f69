{{ config(materialized='view') }}
-- The results that were not rejected. The rules that find duplicates read this.
select results.*
from cleaned.all_results as results
anti join cleaned.rejections using (result_id)

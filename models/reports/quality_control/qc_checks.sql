{{ config(materialized='view') }}
-- Each blank, pair, spike and standard, tested against seeds/quality_objectives.csv.
select
    * exclude (result_id),
    case check_kind
        when 'blank' then 'concentration'
        when 'replicate' then 'relative percent difference'
        else 'percent recovery'
    end as measure
from trusted.checks

-- These rows of seeds/review_decisions.csv match nothing, so they have no effect. Mend or delete them.
{{ config(severity='warn') }}
select * exclude (decision_id)
from reports.unmatched_decisions
order by decision_id

-- The decision that applies to each reviewed result.
select result_id, decision_id
from cleaned.reviewed_results
where is_applied

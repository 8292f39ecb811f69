-- Sets aside what a row of seeds/review_decisions.csv rejects.
select
    reviewed.result_id,
    'rejected_by_review' as reason,
    format('Rejected by {} on {}: {}', decisions.decided_by, decisions.decided_on, decisions.reason) as explanation
from cleaned.reviewed_results as reviewed
inner join staging.decisions as decisions using (decision_id)
where reviewed.is_applied and reviewed.decision = 'reject'

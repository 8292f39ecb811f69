-- The objectives, in each parameter's stored unit.
select * from staging.objectives

#!/bin/bash -l
#SBATCH -J train
#SBATCH -c 4 --mem=16000    # megabytes
#SBATCH -t 1-12
#SBATCH --gres=gpu:v100:1
#SBATCH -o %x-%j.out
#SBATCH -C avx512
#SBATCH --licenses matlab:1

module load python
srun python train.py --threads "$SLURM_CPUS_PER_TASK"

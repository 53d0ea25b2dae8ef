"""Fine-tuning the sentence encoder on a taxonomy. Nothing else here needs PyTorch."""

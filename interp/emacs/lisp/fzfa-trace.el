;;; fzfa-trace.el --- The library that drivers are written with -*- lexical-binding: t; -*-

;;; Commentary:

;; A catalog's own driver requires this feature.  docs/extending.md describes it.

;;; Code:

(require 'fzfa-trace-real-minibuffer)
(require 'fzfa-trace-worker)

(provide 'fzfa-trace)
;;; fzfa-trace.el ends here

;;; fzfa-trace-chooser-frontend.el --- A frontend with keys and text -*- lexical-binding: t; -*-

;;; Commentary:

;; The chooser model's `completing-read': a prompt and input in the scripted
;; minibuffer, a keymap, and a command loop.  Like the real frontends, it asks the
;; table again only when the input has changed or it is told to redraw.

;;; Code:

(require 'fzfa-trace-chooser-sources)
(require 'fzfa-trace-worker)

(defvar vertico--index)
(defvar ivy--index)
(defvar ivy-text)
(defvar ivy--actions-list)
(defvar ivy-pre-prompt-function)

(defconst fzfa-trace--base-prompt "choose: "
  "The prompt that the caller gives.")

(fzfa-trace-defstate fzfa-trace--call-arguments nil
  "The REQUIRE-MATCH, HIST and DEF of the open picker, or nil if none is open.")

(fzfa-trace-defstate fzfa-trace--input-start 1
  "Where the minibuffer's prompt ends.")

(fzfa-trace-defstate fzfa-trace--drawn nil
  "The input for which the table was last asked.")

(fzfa-trace-defstate fzfa-trace--ivy-list nil
  "The candidates that Ivy has been given, which it shows when it next draws.")

(fzfa-trace-defstate fzfa-trace--ivy-prompt nil
  "What Ivy last put before its prompt.")

(fzfa-trace-defstate fzfa-trace--answer-key nil
  "The key that the user presses next, at a menu.")

(fzfa-trace-defstate fzfa-trace--intrusions 0
  "How often the prompt has been redrawn under another minibuffer.")

(defun fzfa-trace--install-counters ()
  "Define the options with which the frontends show their own counts."
  (dolist (variable '((vertico-count-format '("%-6s " . "%s/%s")) (icomplete-matches-format "%s/%s ")
                      (ivy-count-format "%-4d ") (ivy-pre-prompt-function nil)))
    (eval `(defvar ,@variable) t)))

(add-hook 'fzfa-trace-install-hook #'fzfa-trace--install-counters)

(defun fzfa-trace--ivy-p ()
  "Return non-nil if Ivy is the frontend."
  (bound-and-true-p ivy-mode))

(defun fzfa-trace--prompt-end ()
  "Return where the prompt ends in the current buffer."
  (if (eq (current-buffer) (fzfa-trace-buffer 'owner)) fzfa-trace--input-start (point-min)))

(defun fzfa-trace--contents ()
  "Return the input in the current buffer."
  (buffer-substring-no-properties (fzfa-trace--prompt-end) (point-max)))

(defun fzfa-trace--select (index)
  "Make INDEX the position of the selected candidate."
  (set (if (fzfa-trace--ivy-p) 'ivy--index 'vertico--index) index))

(defun fzfa-trace--note-intrusion ()
  "Count a redraw of the prompt, if another minibuffer is over the picker."
  (when (cdr fzfa-trace--minibuffers)
    (setq fzfa-trace--intrusions (1+ fzfa-trace--intrusions))))

;;;; Drawing

(defun fzfa-trace--ask ()
  "Ask the table for the candidates of the input."
  (setq fzfa-trace--drawn (fzfa-trace--contents))
  (when (fzfa-trace--ivy-p)
    (setq ivy-text fzfa-trace--drawn))
  (setq fzfa-trace--ivy-list (fzfa-trace-lookup fzfa-trace--drawn)))

(defun fzfa-trace--draw ()
  "Ask the table again if the input has changed."
  (unless (equal fzfa-trace--drawn (fzfa-trace--contents))
    (fzfa-trace--ask)))

(defun fzfa-trace--need-ivy ()
  "Fail as a call to Ivy does where it is not installed, unless it is the frontend."
  (unless (fzfa-trace--ivy-p)
    (error "Ivy was called, and it is not the frontend")))

(defun fzfa-trace--ivy-exhibit ()
  "Show Ivy's candidates.  Like Ivy at times, leave the prompt as it is."
  (fzfa-trace--need-ivy)
  (fzfa-trace--draw)
  (setq fzfa-trace-result fzfa-trace--ivy-list))

(defun fzfa-trace--ivy-insert-prompt ()
  "Redraw Ivy's prompt."
  (fzfa-trace--need-ivy)
  (fzfa-trace--note-intrusion)
  (setq fzfa-trace--ivy-prompt
        (and ivy-pre-prompt-function
             (let ((text (funcall ivy-pre-prompt-function)))
               (if (stringp text) text (signal 'wrong-type-argument (list 'stringp text)))))))

(defun fzfa-trace--covering (from to)
  "Return the display of an overlay between FROM and TO, or nil."
  (seq-some (lambda (overlay) (overlay-get overlay 'display)) (overlays-in from to)))

(defun fzfa-trace--over-prompt ()
  "Return the text that decorates the prompt, or nil."
  (if (fzfa-trace--ivy-p) fzfa-trace--ivy-prompt (fzfa-trace--covering 1 fzfa-trace--input-start)))

;;;; The command loop

(defun fzfa-trace--settle ()
  "Fire the timers and idle tasks that wait, and those that they set."
  (let ((budget 20))
    (while (and (or fzfa-trace-queue fzfa-trace--timers) (> (setq budget (1- budget)) 0))
      (with-current-buffer (fzfa-trace-buffer 'other)
        (fzfa-trace--fire (car (or fzfa-trace-queue fzfa-trace--timers)))))))

(defun fzfa-trace--after-command ()
  "Do what Emacs does between a command and the next key."
  (run-hooks 'post-command-hook)
  (fzfa-trace--draw)
  (fzfa-trace--settle))

(defun fzfa-trace--press (key)
  "Call the command that KEY, as `kbd' spells it, has in the current buffer."
  (let* ((keys (kbd (if (equal key " ") "SPC" key)))
         (last-command-event (aref keys 0)))
    (call-interactively (key-binding keys))))

(defun fzfa-trace--ivy-dispatch ()
  "Run the action of the next key, from the user's buffer as Ivy does."
  (interactive)
  (fzfa-trace--need-ivy)
  (when-let* ((action (assoc fzfa-trace--answer-key (plist-get ivy--actions-list t))))
    (with-current-buffer (fzfa-trace-buffer 'other)
      (funcall (cadr action) (car fzfa-trace-result)))))

(defun fzfa-trace--frontend-map ()
  "Return a frontend's keymap, in which a space and a question mark insert nothing."
  (let ((map (make-sparse-keymap)))
    (define-key map " " #'ignore)
    (define-key map "?" #'ignore)
    (define-key map "\C-n" (lambda () (interactive) (fzfa-trace--select (1+ (if (fzfa-trace--ivy-p) ivy--index vertico--index)))))
    map))

(defun fzfa-trace--replace-all (text)
  "Replace the current buffer's contents with TEXT, without running any hook."
  (let ((inhibit-modification-hooks t))
    (erase-buffer)
    (insert text)))

(defun fzfa-trace--start-input (settings prompt initial)
  "Put PROMPT and the INITIAL input in the minibuffer, as the SETTINGS of open say."
  (fzfa-trace--replace-all (concat prompt (or (car-safe initial) initial (and (member "prefilled" settings) "a"))))
  (setq fzfa-trace--input-start (1+ (length prompt)))
  (cond ((member "cursor-first" settings) (goto-char fzfa-trace--input-start))
        ((consp initial) (goto-char (+ fzfa-trace--input-start (cdr initial))))))

(defun fzfa-trace--read-choice (settings prompt table _predicate match initial history default &rest _)
  "Be `completing-read' with PROMPT, TABLE, MATCH, INITIAL, HISTORY and DEFAULT.
SETTINGS are the options of the verb open."
  (with-current-buffer (fzfa-trace-open-minibuffer)
    (let ((default-directory "/start/") (map (fzfa-trace--frontend-map)))
      (unwind-protect
          (progn
            (fzfa-trace--start-input settings prompt initial)
            (setq fzfa-trace-table table
                  fzfa-trace--call-arguments (list match history default))
            (use-local-map map)
            (run-hooks 'minibuffer-setup-hook)
            (unless (equal map (fzfa-trace--frontend-map))
              (error "The frontend's own keymap has been changed"))
            ;; While a key waits, nothing is drawn.
            (if (member "typed-ahead" settings) (run-hooks 'post-command-hook) (fzfa-trace--after-command))
            (fzfa-trace-observe 'none)
            (pcase (cons (fzfa-trace-linger) (fzfa-trace--contents))
              ('(accept . "") (or default ""))
              (`(accept . ,input) (if (member "visible-text" settings) (fzfa-trace--untag input) input))
              (`(dismiss . ,_) nil)
              (_ (signal 'quit nil))))
        (setq fzfa-trace--call-arguments nil fzfa-trace-result nil)
        (unwind-protect
            (while fzfa-trace--minibuffers
              (fzfa-trace-close-minibuffer))
          (fzfa-trace--replace-all ""))))))

(provide 'fzfa-trace-chooser-frontend)
;;; fzfa-trace-chooser-frontend.el ends here
